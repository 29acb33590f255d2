/** Where a command finds its tables: the sample, a model, a database or a schema file. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.cli.catalog;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
