#include "app/ballast-page.h"

#include "app/ballast-style.h"

G_DEFINE_TYPE (BallastPage, ballast_page, ADW_TYPE_BIN)

static guint changed_signal;

static void
ballast_page_class_init (BallastPageClass *klass)
{
  changed_signal =
      g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
ballast_page_init (BallastPage *self)
{
  ballast_hide_while_unmapped (GTK_WIDGET (self));
}

BallastTable *
ballast_page_get_table (BallastPage *self)
{
  BallastPageClass *klass = BALLAST_PAGE_GET_CLASS (self);

  return klass->get_table != NULL ? klass->get_table (self) : NULL;
}

void
ballast_page_focus_table (BallastPage *self)
{
  BallastTable *table = ballast_page_get_table (self);

  if (table != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (table));
  else if (BALLAST_PAGE_GET_CLASS (self)->get_table == NULL)
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

gboolean
ballast_page_wants_side_pane (BallastPage *self)
{
  BallastPageClass *klass = BALLAST_PAGE_GET_CLASS (self);

  return klass->wants_side_pane != NULL && klass->wants_side_pane (self);
}

gboolean
ballast_page_can_search (BallastPage *self)
{
  return BALLAST_PAGE_GET_CLASS (self)->start_search != NULL;
}

void
ballast_page_start_search (BallastPage *self)
{
  g_return_if_fail (ballast_page_can_search (self));

  BALLAST_PAGE_GET_CLASS (self)->start_search (self);
}

BallastChart *
ballast_page_get_chart (BallastPage *self)
{
  BallastPageClass *klass = BALLAST_PAGE_GET_CLASS (self);

  return klass->get_chart != NULL ? klass->get_chart (self) : NULL;
}

void
ballast_page_emit_changed (BallastPage *self)
{
  g_signal_emit (self, changed_signal, 0);
}
