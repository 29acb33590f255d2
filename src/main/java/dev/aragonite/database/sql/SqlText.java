package dev.aragonite.database.sql;

import java.util.List;
import org.apache.calcite.rex.RexNode;

/**
 * A statement for a database.
 *
 * @param parameters for each {@code ?} in the text, a parameter of the user's statement or a
 *     literal
 */
public record SqlText(String sql, List<RexNode> parameters) {}
