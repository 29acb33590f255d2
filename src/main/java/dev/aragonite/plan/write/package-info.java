/** INSERT, UPDATE, DELETE and MERGE. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.plan.write;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
