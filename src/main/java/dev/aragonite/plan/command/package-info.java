/** Statements that define objects or change the session. */
@NullMarked
package dev.aragonite.plan.command;

import org.jspecify.annotations.NullMarked;
