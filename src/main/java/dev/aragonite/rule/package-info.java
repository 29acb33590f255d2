/** Rules, their batches and the strategies that run them. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.rule;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
