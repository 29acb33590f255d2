/** Immutable trees and their traversals. */
@API(status = API.Status.INTERNAL)
@NullMarked
package dev.aragonite.tree;

import org.apiguardian.api.API;
import org.jspecify.annotations.NullMarked;
