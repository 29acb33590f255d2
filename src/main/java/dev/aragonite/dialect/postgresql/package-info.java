/** PostgreSQL's profile: its types, functions and rules. */
@NullMarked
package dev.aragonite.dialect.postgresql;

import org.jspecify.annotations.NullMarked;
