-- Shares are kept by dimension, of which the tenant is one. Buckets stay as they are: see BucketFormat.
-- The rows wait in temporary tables, so that the new tables reuse the pages of the old and a full file does not grow.
CREATE TEMP TABLE moving AS SELECT start, data FROM tenants_by_minute;
DROP TABLE tenants_by_minute;
CREATE TABLE shares_by_minute (
    dimension TEXT NOT NULL, start INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (dimension, start));
INSERT INTO shares_by_minute SELECT 'tenant', start, data FROM moving ORDER BY start;
DROP TABLE moving;

CREATE TEMP TABLE moving AS SELECT start, data FROM tenants_by_hour;
DROP TABLE tenants_by_hour;
CREATE TABLE shares_by_hour (
    dimension TEXT NOT NULL, start INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (dimension, start));
INSERT INTO shares_by_hour SELECT 'tenant', start, data FROM moving ORDER BY start;
DROP TABLE moving;

-- An older Weir that has the file open as it migrates goes on recording, through these.
CREATE VIEW tenants_by_minute AS SELECT start, data FROM shares_by_minute WHERE dimension = 'tenant';
CREATE TRIGGER put_tenants_by_minute INSTEAD OF INSERT ON tenants_by_minute
BEGIN REPLACE INTO shares_by_minute VALUES ('tenant', NEW.start, NEW.data); END;
CREATE TRIGGER expire_tenants_by_minute INSTEAD OF DELETE ON tenants_by_minute
BEGIN DELETE FROM shares_by_minute WHERE dimension = 'tenant' AND start = OLD.start; END;
CREATE VIEW tenants_by_hour AS SELECT start, data FROM shares_by_hour WHERE dimension = 'tenant';
CREATE TRIGGER put_tenants_by_hour INSTEAD OF INSERT ON tenants_by_hour
BEGIN REPLACE INTO shares_by_hour VALUES ('tenant', NEW.start, NEW.data); END;
CREATE TRIGGER expire_tenants_by_hour INSTEAD OF DELETE ON tenants_by_hour
BEGIN DELETE FROM shares_by_hour WHERE dimension = 'tenant' AND start = OLD.start; END;
