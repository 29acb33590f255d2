/** The rules that run only where a host asks for them. */
@NullMarked
package dev.aragonite.analysis.rules.host;

import org.jspecify.annotations.NullMarked;
