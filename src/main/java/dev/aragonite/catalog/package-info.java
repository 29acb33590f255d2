/** Where names of tables, views and functions are looked up. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.catalog;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
