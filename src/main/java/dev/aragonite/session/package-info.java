/** The tables, views and settings that a connection's statements make, and their rows. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.session;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
