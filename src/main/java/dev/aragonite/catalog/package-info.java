/** Where names of tables, views and functions are looked up. */
@NullMarked
package dev.aragonite.catalog;

import org.jspecify.annotations.NullMarked;
