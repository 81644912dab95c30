#pragma once

#include "formats/ballast-xml-private.h"
#include "formats/hpctoolkit/ballast-hpc-code-private.h"
#include "formats/hpctoolkit/ballast-hpc-metrics-private.h"

G_BEGIN_DECLS

/* The tables that stand before the scopes of an experiment.xml. */

typedef enum
{
  BALLAST_HPC_PROCEDURES,
  BALLAST_HPC_FILES,
  BALLAST_HPC_MODULES,
  BALLAST_HPC_N_TABLES,
} BallastHpcTable;

/* A column of the per-thread files. */
typedef struct
{
  char *name;
  char *glob;
  guint side;
  guint position;
  guint width;
} BallastHpcThreadColumn;

typedef struct
{
  BallastHpcCode *code;
  BallastHpcMetrics *metrics;
  GArray *thread_columns;
  GHashTable *tables[BALLAST_HPC_N_TABLES]; /* from an id to interned text, or to NULL */
  GHashTable *marks;                        /* from a procedure's interned name to its `f`, unless that is 0 */
  BallastHpcColumn *open_column;
  double period;
  gboolean counts_events;
} BallastHpcXmlHeader;

BallastHpcXmlHeader *ballast_hpc_xml_header_new (BallastTrialBuilder *builder);
void ballast_hpc_xml_header_free (BallastHpcXmlHeader *self);

/* Elements that mean nothing here are passed over. */
gboolean ballast_hpc_xml_header_start (BallastHpcXmlHeader *self, BallastXml *xml, const char *element, GError **error);
void ballast_hpc_xml_header_end (BallastHpcXmlHeader *self, const char *element);

/* What an attribute names: an entry of the table, or else its own text. @absent if there is no such attribute. */
const char *ballast_hpc_xml_header_look_up (BallastHpcXmlHeader *self, BallastHpcTable table, BallastXml *xml,
                                            const char *attribute, const char *absent);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastHpcXmlHeader, ballast_hpc_xml_header_free)

G_END_DECLS
