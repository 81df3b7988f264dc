UPDATE numbers SET n = 2 * n;
