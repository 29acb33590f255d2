/** The sample database: TPC-H, generated in memory. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.cli.sample;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
