#pragma once

#include "formats/hpctoolkit/ballast-hpc-thread-files-private.h"
#include "formats/hpctoolkit/ballast-hpc-xml-header-private.h"
#include "formats/hpctoolkit/ballast-hpc-xml-table-private.h"

G_BEGIN_DECLS

/* The sums of an experiment.xml, and the per-thread values beside it. */
#define BALLAST_TYPE_HPC_XML_VALUES (ballast_hpc_xml_values_get_type ())
G_DECLARE_FINAL_TYPE (BallastHpcXmlValues, ballast_hpc_xml_values, BALLAST, HPC_XML_VALUES, GObject)

/* Takes what @table holds, and @files (nullable). The metrics must have been added to the trial. */
BallastHpcXmlValues *ballast_hpc_xml_values_new (const BallastHpcXmlHeader *header, BallastHpcXmlTable *table,
                                                 BallastHpcThreadFiles *files);

/* Whether the threads' values do not come to the file's sums. */
gboolean ballast_hpc_xml_values_miss_totals (BallastHpcXmlValues *self);

/* Gives the trial the file's minima, maxima and deviations, for the metrics without per-thread values. */
void ballast_hpc_xml_values_add_statistics (BallastHpcXmlValues *self, const BallastHpcMetrics *metrics,
                                            BallastTrialBuilder *builder);

G_END_DECLS
