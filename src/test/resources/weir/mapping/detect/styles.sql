-- Each schema follows "-- NAME: what the proposal must hold". A "?" is a part that must be asked for.

-- django: state=status attempt=attempts enqueued_at=created error=error_message PENDING>queued STARTED>running SUCCESS>done FAILURE>failed ?delivery reads
CREATE TABLE reports_exporttask (id bigserial PRIMARY KEY, status varchar(20) NOT NULL, attempts int NOT NULL, created timestamptz NOT NULL, error_message text);
INSERT INTO reports_exporttask (status, attempts, created) SELECT unnest('{PENDING,STARTED,SUCCESS,FAILURE}'::text[]), 1, now();

-- rails: state=status ?0 ?1 ?2 ?zone
CREATE TABLE import_jobs (id bigserial PRIMARY KEY, status int NOT NULL DEFAULT 0, attempts int, last_error text, created_at timestamp(6) NOT NULL);
INSERT INTO import_jobs (status, created_at) SELECT generate_series(0, 2), now() - interval '1 hour';

-- prisma: key=id ready_at=runAt max_attempts=maxAttempts IN_PROGRESS>running ?zone
CREATE TYPE "JobStatus" AS ENUM ('QUEUED', 'IN_PROGRESS', 'COMPLETED', 'FAILED');
CREATE TABLE "Job" (id text PRIMARY KEY, status "JobStatus" NOT NULL DEFAULT 'QUEUED', "maxAttempts" int, "runAt" timestamp(3), "createdAt" timestamp(3) NOT NULL DEFAULT CURRENT_TIMESTAMP);

-- hibernate: key=task_id state=task_state enqueued_at=creation_date attempt=retry_count NEW>queued ERROR>failed ?delivery reads
CREATE TABLE batch_task (task_id bigint PRIMARY KEY, task_state varchar(255) CHECK (task_state IN ('NEW', 'RUNNING', 'FINISHED', 'ERROR')), retry_count int, creation_date timestamp DEFAULT (now() AT TIME ZONE 'utc'));

-- efcore: key=Id state=StatusId lease_expires=LockedUntilUtc enqueued_at=CreatedOnUtc 1>queued 2>running 4>failed writes
CREATE TABLE "JobStatuses" ("Id" int PRIMARY KEY, "Name" text);
INSERT INTO "JobStatuses" VALUES (1, 'Pending'), (2, 'InProgress'), (3, 'Succeeded'), (4, 'Failed');
CREATE TABLE "BackgroundJobs" ("Id" uuid PRIMARY KEY, "StatusId" int REFERENCES "JobStatuses", "LockedUntilUtc" timestamptz, "CreatedOnUtc" timestamptz);

-- sequelize: enqueued_at=createdAt payload=data waiting>queued active>running ?delivery reads
CREATE TYPE enum_status AS ENUM ('waiting', 'active', 'completed', 'failed');
CREATE TABLE "EmailQueues" (id serial PRIMARY KEY, status enum_status, data jsonb, "createdAt" timestamptz NOT NULL, "updatedAt" timestamptz NOT NULL);

-- gorm: state=state attempt=tries enqueued_at=created_at 0>queued 3>failed ?delivery reads
CREATE TABLE tasks (id bigserial PRIMARY KEY, created_at bigint, deleted_at timestamptz, state smallint, tries bigint);
COMMENT ON COLUMN tasks.state IS '0=pending, 1=running, 2=done, 3=failed';
INSERT INTO tasks (created_at, state) VALUES (1790000000000, 0);

-- laravel: ready_at=available_at queue=queue reserved_at>running reads
CREATE TABLE jobs (id bigserial PRIMARY KEY, queue varchar(255), payload text, attempts smallint, reserved_at int, available_at int NOT NULL, created_at int NOT NULL);
INSERT INTO jobs (attempts, available_at, created_at) VALUES (0, 1790000000, 1790000000);

-- flags: processed>done error>failed reads
CREATE TABLE work_queue (id serial PRIMARY KEY, payload json, processed boolean NOT NULL DEFAULT false, error text, createdat timestamptz);

-- german: state=zustand attempt=versuche enqueued_at=erstellt_am lease_expires=gesperrt_bis läuft>running fehlgeschlagen>failed writes
CREATE TABLE "aufträge" (nr serial PRIMARY KEY, zustand text CHECK (zustand IN ('wartend', 'läuft', 'erledigt', 'fehlgeschlagen')), versuche int, erstellt_am timestamptz, gesperrt_bis timestamptz);

-- french: state=statut enqueued_at=date_creation error=message_erreur en_attente>queued terminé>done échec>failed ?delivery reads
CREATE TABLE taches (id serial PRIMARY KEY, statut text, nb_tentatives int, date_creation timestamptz DEFAULT now(), message_erreur text);
INSERT INTO taches (statut) SELECT unnest('{en_attente,en_cours,terminé,échec}'::text[]);

-- spanish: state=estado attempt=intentos finished_at=fecha_fin PROCESANDO>running ?delivery reads
CREATE TABLE cola_trabajos (id serial PRIMARY KEY, estado text CHECK (estado IN ('PENDIENTE', 'PROCESANDO', 'COMPLETADO', 'FALLIDO')), intentos int, fecha_creacion timestamptz, fecha_fin timestamptz);

-- portuguese: state=situacao enqueued_at=criado_em concluído>done erro>failed ?delivery reads
CREATE TABLE fila_pedidos (id serial PRIMARY KEY, situacao text CHECK (situacao IN ('pendente', 'processando', 'concluído', 'erro')), tentativas int, criado_em timestamptz);

-- celery: state=status reads
CREATE TABLE render_jobs (id serial PRIMARY KEY, celery_task_id text, status text CHECK (status IN ('pending', 'running', 'done', 'failed')));

-- twostates: ?state
CREATE TABLE media_jobs (id serial PRIMARY KEY, attempts int, ocr_status text CHECK (ocr_status IN ('pending', 'done', 'failed')), scan_status text CHECK (scan_status IN ('pending', 'done', 'failed')));

-- shop: none
CREATE TABLE orders (id serial PRIMARY KEY, status text CHECK (status IN ('pending', 'processing', 'completed', 'failed', 'cancelled')), total numeric, created_at timestamptz);
CREATE TABLE users (id serial PRIMARY KEY, status text DEFAULT 'active', password_hash text, failed_attempts int, locked_until timestamptz, created_at timestamptz);
CREATE TABLE job_audit_log (id serial PRIMARY KEY, old_status text, new_status text, payload jsonb, created_at timestamptz);

-- todo: none
CREATE TABLE tasks (id serial PRIMARY KEY, title text, assignee_id int, due_date date, status text CHECK (status IN ('todo', 'in_progress', 'done')), created_at timestamptz);

-- typeorm: state=status started_at=lockedAt attempt=attemptsMade dead>failed writes
CREATE TABLE webhook_delivery (id uuid PRIMARY KEY, status text CHECK (status IN ('pending', 'delivering', 'delivered', 'dead')), "attemptsMade" int, "lockedAt" timestamptz, "lockedBy" text, "insertedAt" timestamptz);

-- dutch: state=toestand attempt=pogingen bezig>running ?delivery reads
CREATE TABLE taken (id serial PRIMARY KEY, toestand text CHECK (toestand IN ('nieuw', 'bezig', 'klaar', 'mislukt')), pogingen int, aangemaakt_op timestamptz);

-- legacy: state=JOB_STAT ?N ?E
CREATE TABLE "TBL_JOB_QUEUE" ("JOB_NO" int PRIMARY KEY, "JOB_STAT" char(1) CHECK ("JOB_STAT" IN ('N', 'R', 'C', 'E')), "RETRY_CNT" int, "ERR_MSG" text);

-- billing: none
CREATE TABLE payments (id serial PRIMARY KEY, status text CHECK (status IN ('pending', 'processing', 'succeeded', 'failed')), amount numeric, currency text, attempts int, last_error text);

-- zero for a time that is not set: finished_at=finished_at pending>queued ?ready
CREATE TABLE jobs (id serial PRIMARY KEY, status text, attempts int, finished_at bigint NOT NULL DEFAULT 0);
INSERT INTO jobs (status, finished_at) VALUES ('pending', 0), ('ready', 0), ('running', 0), ('done', 1790000000), ('failed', 1790000000);
