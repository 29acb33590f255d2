/** Java objects as values: their SQL types, and the expressions that read a row as one. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.expression.objects;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
