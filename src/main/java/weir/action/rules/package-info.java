/** What each action does to a job in each state, and the statements that do it. */
package weir.action.rules;
