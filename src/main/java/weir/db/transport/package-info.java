/** What Weir needs besides TCP to log in: Unix sockets, tunnels through ssh, and commands that print a password. */
package weir.db.transport;
