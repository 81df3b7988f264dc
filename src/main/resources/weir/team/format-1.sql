-- Times that are numbers are epoch seconds by the queue's own server. A column "role" says who really wrote its row.

-- The visits of recorders and maintainers to the queues' servers, as in a computer's own servers.db.
CREATE TABLE visits (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    server bigint NOT NULL,
    name text NOT NULL,
    address text NOT NULL,
    database text NOT NULL,
    real_database text NOT NULL,
    system_id text,
    started text NOT NULL,
    started_at float8 NOT NULL,
    seen_at float8 NOT NULL,
    own_address text NOT NULL,
    statistics_reset text,
    standby boolean NOT NULL,
    major_version integer NOT NULL,
    table_oid bigint NOT NULL,
    UNIQUE (address, database, started, table_oid));

-- Where two servers turn out to be one, a queue has two rows, and the older is used.
-- The number is random, so that it means no other queue in a store that was restored or made anew.
CREATE TABLE queues (
    id bigint PRIMARY KEY DEFAULT 1 + floor(random() * 1e15),
    server bigint NOT NULL,
    table_name text NOT NULL,
    row_filter text,
    named_queue text,
    description text NOT NULL,
    added timestamptz NOT NULL DEFAULT now());

-- The recorder that writes and alerts, when it last said so, and when it could last read the queue.
CREATE TABLE leaders (
    queue bigint PRIMARY KEY REFERENCES queues ON DELETE CASCADE,
    recorder bigint NOT NULL,
    computer text NOT NULL,
    seen timestamptz NOT NULL,
    read timestamptz);

-- History and alerts are as in a queue's own files, with the queue in front.
CREATE TABLE by_second (
    queue bigint REFERENCES queues ON DELETE CASCADE, start bigint, data bytea NOT NULL, PRIMARY KEY (queue, start));
CREATE TABLE by_ten_seconds (
    queue bigint REFERENCES queues ON DELETE CASCADE, start bigint, data bytea NOT NULL, PRIMARY KEY (queue, start));
CREATE TABLE by_minute (
    queue bigint REFERENCES queues ON DELETE CASCADE, start bigint, data bytea NOT NULL, PRIMARY KEY (queue, start));
CREATE TABLE by_five_minutes (
    queue bigint REFERENCES queues ON DELETE CASCADE, start bigint, data bytea NOT NULL, PRIMARY KEY (queue, start));
CREATE TABLE by_hour (
    queue bigint REFERENCES queues ON DELETE CASCADE, start bigint, data bytea NOT NULL, PRIMARY KEY (queue, start));
CREATE TABLE shares_by_minute (
    queue bigint REFERENCES queues ON DELETE CASCADE, dimension text, start bigint, data bytea NOT NULL,
    PRIMARY KEY (queue, dimension, start));
CREATE TABLE shares_by_hour (
    queue bigint REFERENCES queues ON DELETE CASCADE, dimension text, start bigint, data bytea NOT NULL,
    PRIMARY KEY (queue, dimension, start));
CREATE TABLE marks (
    queue bigint REFERENCES queues ON DELETE CASCADE, name text, value bigint NOT NULL, PRIMARY KEY (queue, name));
CREATE TABLE findings (
    queue bigint REFERENCES queues ON DELETE CASCADE, key text, since bigint, seen bigint NOT NULL, data text NOT NULL,
    PRIMARY KEY (queue, key, since));
CREATE INDEX findings_by_end ON findings (queue, seen);

CREATE TABLE alerts (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    queue bigint NOT NULL REFERENCES queues ON DELETE CASCADE,
    signal text NOT NULL,
    place text NOT NULL,
    raised bigint NOT NULL,
    seen bigint NOT NULL,
    sentence text NOT NULL,
    ended bigint,
    cleared integer NOT NULL DEFAULT 0,
    told integer NOT NULL DEFAULT 0);
CREATE INDEX alerts_of_queue ON alerts (queue);
CREATE UNIQUE INDEX one_active_alert_a_place ON alerts (queue, signal, md5(place)) WHERE ended IS NULL;

CREATE TABLE responses (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    queue bigint NOT NULL REFERENCES queues ON DELETE CASCADE,
    kind text NOT NULL,
    signal text,
    place text,
    since bigint NOT NULL,
    until bigint NOT NULL,
    who text NOT NULL CHECK (length(who) <= 200),
    note text NOT NULL CHECK (length(note) <= 500),
    role text NOT NULL DEFAULT session_user,
    written timestamptz NOT NULL DEFAULT now(),
    -- Weir offers no longer silence, and a forgotten one must end.
    CHECK (kind <> 'silence' OR until - since <= 30 * 86400));
CREATE INDEX responses_of_queue ON responses (queue, id);

-- The alert rules and the target, as JSON. The newest row holds.
CREATE TABLE rules (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    queue bigint NOT NULL REFERENCES queues ON DELETE CASCADE,
    data text NOT NULL,
    role text NOT NULL DEFAULT session_user,
    written timestamptz NOT NULL DEFAULT now());
CREATE INDEX rules_of_queue ON rules (queue, id);

-- Rows are only added: an action whose outcome is settled later gets another. keys are hashes of the ids that it changed.
CREATE TABLE actions (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    queue bigint NOT NULL REFERENCES queues ON DELETE CASCADE,
    action_id text NOT NULL,
    data text NOT NULL,
    words text NOT NULL,
    keys bigint[] NOT NULL,
    role text NOT NULL DEFAULT session_user,
    written timestamptz NOT NULL DEFAULT now());
CREATE INDEX actions_by_id ON actions (action_id);
CREATE INDEX actions_by_key ON actions USING gin (keys);

-- SharedConnection defines the JSON.
CREATE TABLE connections (
    name text NOT NULL,
    data text NOT NULL,
    role text NOT NULL DEFAULT session_user,
    written timestamptz NOT NULL DEFAULT now());
CREATE UNIQUE INDEX connections_by_name ON connections (lower(name));
