CREATE TABLE IF NOT EXISTS roads (name TEXT PRIMARY KEY, limit_kmh INTEGER NOT NULL);
INSERT OR REPLACE INTO roads VALUES ('Mill Lane', 30), ('Dock Street', 50), ('Ring Road', 90);
