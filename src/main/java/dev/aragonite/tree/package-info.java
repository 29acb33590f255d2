/** Immutable trees and their traversals. */
@NullMarked
package dev.aragonite.tree;

import org.jspecify.annotations.NullMarked;
