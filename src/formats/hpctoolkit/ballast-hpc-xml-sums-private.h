#pragma once

#include "formats/hpctoolkit/ballast-hpc-metrics-private.h"
#include "formats/hpctoolkit/ballast-hpc-xml-table-private.h"

G_BEGIN_DECLS

/* Fills the table as scopes open and close, and computes the two sides of raw metrics on the way. */
typedef struct _BallastHpcXmlSums BallastHpcXmlSums;

/* Where the values of an open scope start. */
typedef struct
{
  guint32 first_cell;
  guint32 first_raw;
} BallastHpcMark;

/* The row of BALLAST_HPC_TOTAL_SLOT is made at once. */
BallastHpcXmlSums *ballast_hpc_xml_sums_new (BallastHpcMetrics *metrics, BallastTrialBuilder *builder);
void ballast_hpc_xml_sums_free (BallastHpcXmlSums *self);

BallastHpcXmlTable *ballast_hpc_xml_sums_get_table (BallastHpcXmlSums *self);
BallastHpcMark ballast_hpc_xml_sums_open (BallastHpcXmlSums *self);

/* A value of the innermost open scope. Returns FALSE if no metric has the id. */
gboolean ballast_hpc_xml_sums_add (BallastHpcXmlSums *self, guint id, double value, gboolean is_statement);
gboolean ballast_hpc_xml_sums_has_values (BallastHpcXmlSums *self, BallastHpcMark mark);

guint ballast_hpc_xml_sums_add_slot (BallastHpcXmlSums *self, guint node);

/* Returns whether the scope has an exclusive cost. */
gboolean ballast_hpc_xml_sums_close (BallastHpcXmlSums *self, BallastHpcMark mark, guint slot, BallastKind kind,
                                     gboolean is_top_level);

/* Closes the whole run, whose totals are made up from its scopes where the file has none. */
void ballast_hpc_xml_sums_finish (BallastHpcXmlSums *self);

G_END_DECLS
