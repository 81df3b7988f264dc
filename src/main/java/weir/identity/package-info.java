/** Works out a queue's {@link weir.model.QueueIdentity}, by remembering which addresses have led to which server. */
package weir.identity;
