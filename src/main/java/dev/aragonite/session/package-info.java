/** The tables, views and settings that a connection's statements make, and their rows. */
@NullMarked
package dev.aragonite.session;

import org.jspecify.annotations.NullMarked;
