/** Keeps an action from taking a job that a worker may still be running. */
package weir.action.liveness;
