/** Views of an analysis for people: traces of the rules, and pictures of plans. */
@NullMarked
package dev.aragonite.explain;

import org.jspecify.annotations.NullMarked;
