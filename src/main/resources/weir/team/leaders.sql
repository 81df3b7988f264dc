SELECT queue, recorder, computer FROM leaders WHERE queue = ANY (:queues) AND seen > now() - make_interval(secs => :patience)
