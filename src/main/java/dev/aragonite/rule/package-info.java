/** Rules, their batches and the strategies that run them. */
@NullMarked
package dev.aragonite.rule;

import org.jspecify.annotations.NullMarked;
