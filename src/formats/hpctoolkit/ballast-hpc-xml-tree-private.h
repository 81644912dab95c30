#pragma once

#include "formats/hpctoolkit/ballast-hpc-xml-header-private.h"
#include "formats/hpctoolkit/ballast-hpc-xml-table-private.h"

G_BEGIN_DECLS

/* Turns the elements within an experiment.xml's data element into scopes. */
typedef struct _BallastHpcXmlTree BallastHpcXmlTree;

/* @merges_lines makes one row of sibling statements of one line. */
BallastHpcXmlTree *ballast_hpc_xml_tree_new (BallastHpcXmlHeader *header, BallastTrialBuilder *builder,
                                             gboolean merges_lines);
void ballast_hpc_xml_tree_free (BallastHpcXmlTree *self);

void ballast_hpc_xml_tree_start (BallastHpcXmlTree *self, BallastXml *xml, const char *name);

/* Returns FALSE when the data element itself has ended. */
gboolean ballast_hpc_xml_tree_end (BallastHpcXmlTree *self, const char *name);

BallastHpcXmlTable *ballast_hpc_xml_tree_get_table (BallastHpcXmlTree *self);

G_END_DECLS
