package dev.aragonite.plan.command;

import org.jspecify.annotations.Nullable;

/**
 * How a dialect's catalog behaves.
 *
 * @param defaultSchema exists without being created
 * @param catalog the name that may come before a schema's; null if any may
 * @param bindsEarly whether a view keeps the tables that it was made over, and so keeps them from
 *     being dropped; else it keeps their names
 */
public record Conventions(String defaultSchema, @Nullable String catalog, boolean bindsEarly) {}
