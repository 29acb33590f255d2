/**
 * Runs MATCH_RECOGNIZE. Calcite's operator disregards the order and ONE ROW PER MATCH, and lacks
 * quantifiers.
 */
@NullMarked
package dev.aragonite.engine.operator.match;

import org.jspecify.annotations.NullMarked;
