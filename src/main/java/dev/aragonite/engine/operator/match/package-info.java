/**
 * Runs MATCH_RECOGNIZE. Calcite's operator disregards the order and ONE ROW PER MATCH, and lacks
 * quantifiers.
 */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.engine.operator.match;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
