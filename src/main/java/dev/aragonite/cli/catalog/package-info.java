/** Where a command finds its tables: the sample, a model, a database or a schema file. */
@NullMarked
package dev.aragonite.cli.catalog;

import org.jspecify.annotations.NullMarked;
