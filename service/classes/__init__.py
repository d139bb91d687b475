"""Classes: a set of tables with one teacher."""
