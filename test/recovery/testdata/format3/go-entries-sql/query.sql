-- Long texts make the state of a few events too large for a checkpoint's own file.
CREATE TABLE places (ts BIGINT, caller STRING, cell INT, seen AS TO_TIMESTAMP_LTZ(ts, 3), WATERMARK FOR seen AS seen - INTERVAL '2' SECOND);
CREATE TABLE calls (ts BIGINT, caller STRING, callee STRING, seconds INT, rate DOUBLE, made AS TO_TIMESTAMP_LTZ(ts, 3),
  WATERMARK FOR made AS made - INTERVAL '2' SECOND);
CREATE TABLE priced (ts BIGINT, caller STRING, callee STRING, cents INT);
CREATE TABLE results (caller STRING, calls BIGINT, length INT);

INSERT INTO priced SELECT ts, caller, callee, seconds * 3 FROM calls;

INSERT INTO results
SELECT MIN(caller), COUNT(*), CHAR_LENGTH(note)
FROM (SELECT caller, REPEAT(callee, 800) AS note, window_start, window_end FROM TABLE(TUMBLE(TABLE calls, DESCRIPTOR(made), INTERVAL '1' MINUTE)))
GROUP BY note, window_start, window_end;

INSERT INTO results SELECT caller, COUNT(*), MAX(cell) FROM TABLE(TUMBLE(TABLE places, DESCRIPTOR(seen), INTERVAL '10' SECOND)) GROUP BY caller, window_start, window_end;
