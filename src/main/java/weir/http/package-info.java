/** Requests to URLs that are secrets, through the proxy that the environment names. It knows nothing of queues. */
package weir.http;
