package dev.aragonite.calcite.map;

import java.util.List;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.sql2rel.SqlToRelConverter;

/** The host's settings that bear on the RelNodes. */
public record MappingConfig(
    Prepare.CatalogReader catalog,
    SqlToRelConverter.Config converter,
    RelOptTable.ViewExpander viewExpander,
    List<NodeMapper> extensions,
    JoinRowTypes joinRowTypes) {}
