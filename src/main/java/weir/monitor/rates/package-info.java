/** Works out arrivals and completions from what moved between polls. */
package weir.monitor.rates;
