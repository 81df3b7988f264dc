CREATE TABLE IF NOT EXISTS {{audit}} (
    action_id    text        NOT NULL,
    batch        int         NOT NULL,
    format       int         NOT NULL,
    began_at     timestamptz NOT NULL,
    written_at   timestamptz NOT NULL DEFAULT now(),
    who          text        NOT NULL,
    role         text        NOT NULL DEFAULT session_user,
    queue        text        NOT NULL,
    action       text        NOT NULL,
    target       text        NOT NULL,
    reason       text        NOT NULL,
    undoes       text,
    previewed    int         NOT NULL,
    names        text[]      NOT NULL,
    jobs         int         NOT NULL,
    pages        bigint      NOT NULL,
    ids          text[]      NOT NULL,
    changes      json        NOT NULL,
    PRIMARY KEY (action_id, batch)
);
CREATE INDEX IF NOT EXISTS weir_audit_ids ON {{audit}} USING gin (ids);

GRANT SELECT, INSERT (
    action_id, batch, format, began_at, who, queue, action, target,
    reason, undoes, previewed, names, jobs, pages, ids, changes
) ON {{audit}} TO {{role}};
