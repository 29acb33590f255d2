/**
 * Runs MATCH_RECOGNIZE. Calcite's operator disregards the order and ONE ROW PER MATCH, and lacks
 * quantifiers.
 */
@NullMarked
package dev.aragonite.calcite.optimize.match;

import org.jspecify.annotations.NullMarked;
