/** INSERT, UPDATE, DELETE and MERGE. */
@NullMarked
package dev.aragonite.plan.write;

import org.jspecify.annotations.NullMarked;
