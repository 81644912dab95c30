#pragma once

#include "app/ballast-table.h"
#include "ballast.h"

G_BEGIN_DECLS

/* A page of a tab. It emits "changed" when its methods would answer differently. */
#define BALLAST_TYPE_PAGE (ballast_page_get_type ())
G_DECLARE_DERIVABLE_TYPE (BallastPage, ballast_page, BALLAST, PAGE, AdwBin)

/* A page leaves out the methods that do not apply to it. */
struct _BallastPageClass
{
  AdwBinClass parent_class;

  /* The table that has the focus at first, and that Sort and Copy act on; or %NULL. */
  BallastTable *(*get_table) (BallastPage *self);
  gboolean (*wants_side_pane) (BallastPage *self);
  void (*start_search) (BallastPage *self);
  /* The page's own chart, which Export acts on; or %NULL. */
  BallastChart *(*get_chart) (BallastPage *self);

  /* It has figures of its own, so the tool bar offers no statistic, columns or side pane. */
  gboolean ignores_statistic;
};

BallastTable *ballast_page_get_table (BallastPage *self);
void ballast_page_focus_table (BallastPage *self);
gboolean ballast_page_wants_side_pane (BallastPage *self);
gboolean ballast_page_can_search (BallastPage *self);
void ballast_page_start_search (BallastPage *self);
BallastChart *ballast_page_get_chart (BallastPage *self);
void ballast_page_emit_changed (BallastPage *self);

G_END_DECLS
