/**
 * The parser for Spark's and PostgreSQL's SQL: recursive descent with precedence climbing, one file
 * for each construct. It makes the nodes that Calcite's parser makes for the SQL that both read.
 */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.dialect.parser;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
