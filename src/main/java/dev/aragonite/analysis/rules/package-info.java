/** What the rules of several topics share. The rules are in the packages below, one to a file. */
@NullMarked
package dev.aragonite.analysis.rules;

import org.jspecify.annotations.NullMarked;
