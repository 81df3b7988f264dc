UPDATE leaders SET seen = now() - make_interval(secs => :lease) WHERE recorder = :recorder
