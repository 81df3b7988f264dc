/** All that the window and the command line can do with a queue. */
package weir.service;
