-- Dates, times of day, zones and date patterns. The clocks of Madrid go forward between the first two events.
CREATE STREAMSCHEMA visits WITH at TIMESTAMP, born DATE, opens TIME, note VARCHAR, epoch BIGINT

INSERT INTO parts
SELECT hour(at) AS utc, hour(at, 'Europe/Madrid') AS madrid, minute(at, 'GMT+5:45') AS offset_minute, day(at, 'America/Lima') AS lima,
       dayofweek(at) AS weekday, year(born) AS y, month(born) AS m, weekofyear(born) AS w, second(opens) AS s,
       hour(note) AS noted_hour, dayofmonth(note) AS noted_day
FROM visits

INSERT INTO converted
SELECT born, opens, CAST(at AS DATE) AS on_day, totime(at) AS clock, totimestamp(born) AS midnight, tolong(opens) AS millis,
       todate(note) AS iso, todate(note, 'd MMM yyyy') AS spelt, born < '2000-01-01' AS earlier, opens >= '9:00' AS later,
       dateadd(born, 1) AS next, datesub(note, 60) AS back, datediff(at, born) AS age, strlength(note) AS size
FROM visits

INSERT INTO printed
SELECT to_timestamp(epoch) AS whole, to_timestamp(epoch + 0.25) AS finer, from_unixtime(epoch) AS plain,
       from_unixtime(epoch, "EEE, d MMMM ''yy 'at' h:mm a, 100%") AS fancy, 2L * 1.5F + 1D AS typed,
       currenttimemillis() > 1500000000000L AS recent, round(distance_km(0, 0, 0, epoch % 7), 3) AS km
FROM visits

INSERT INTO spans SELECT min(born) AS eldest, max(opens) AS last_open, count(DISTINCT CAST(at AS DATE)) AS days FROM visits [3]
