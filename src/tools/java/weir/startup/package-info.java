/**
 * Goes through what users start with, while the JVM records the classes for its start-up caches, and times the result.
 * It runs on the package's own runtime, so a missing module fails the build. This package ships, because a cache holds
 * only for the class path that it was made with; it can use no test library.
 */
package weir.startup;
