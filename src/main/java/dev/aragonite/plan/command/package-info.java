/** Statements that define objects or change the session. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.plan.command;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
