package dev.aragonite.analysis;

import dev.aragonite.plan.Scope;
import org.jspecify.annotations.Nullable;

/**
 * The names of an enclosing query.
 *
 * @param lateral whether they are the left side of a lateral join, not the input of a subquery's
 *     owner
 */
public record OuterScope(Scope names, boolean lateral, @Nullable OuterScope parent) {}
