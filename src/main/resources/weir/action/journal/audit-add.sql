-- One batch, in the transaction that changes its rows.
INSERT INTO {{audit}} ({{written}})
VALUES (:id, :batch, :format, :began_at, :who, :queue_name, :action, :whole_target, :reason, :undoes, :previewed,
        :first_names, :jobs, :pages, :ids, CAST(:changes AS json))
