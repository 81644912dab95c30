#include "app/ballast-side-pane.h"

#include <glib/gi18n.h>

#include "app/ballast-settings.h"

typedef struct
{
  BallastQuantity quantity;
  /* That of the view which the selection was last in. */
  BallastQuantity main_quantity;
  BallastThreadOrder order;
  BallastChart *chart;
} BallastSidePanePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (BallastSidePane, ballast_side_pane, ADW_TYPE_BIN)

enum
{
  PROP_QUANTITY = 1,
  PROP_ORDER,
  PROP_CHART,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];

static BallastSidePanePrivate *
get_private (gpointer self)
{
  return ballast_side_pane_get_instance_private (self);
}

BallastQuantity
ballast_side_pane_get_quantity (BallastSidePane *self)
{
  return get_private (self)->quantity;
}

BallastThreadOrder
ballast_side_pane_get_order (BallastSidePane *self)
{
  return get_private (self)->order;
}

BallastChart *
ballast_side_pane_get_chart (BallastSidePane *self)
{
  return get_private (self)->chart;
}

void
ballast_side_pane_take_chart (BallastSidePane *self, BallastChart *chart, const char *row, const char *subject)
{
  g_clear_object (&get_private (self)->chart);
  get_private (self)->chart = chart;
  if (chart != NULL)
    {
      /* Translators: a chart's title, from a procedure's name and a profile's. */
      g_autofree char *title = g_strdup_printf (_ ("%1$s in %2$s"), row, subject);

      ballast_chart_set_title (chart, title);
    }
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_CHART]);
}

void
ballast_side_pane_enter_view (BallastSidePane *self, BallastView *view)
{
  BallastSidePanePrivate *priv = get_private (self);

  if (ballast_view_get_main_quantity (view) == priv->main_quantity)
    return;

  priv->quantity = priv->main_quantity = ballast_view_get_main_quantity (view);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_QUANTITY]);
}

static void
ballast_side_pane_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  BallastSidePanePrivate *priv = get_private (object);

  if (id == PROP_CHART)
    g_value_set_object (value, priv->chart);
  else
    g_value_set_enum (value, id == PROP_QUANTITY ? (int) priv->quantity : (int) priv->order);
}

static void
ballast_side_pane_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  BallastSidePane *self = BALLAST_SIDE_PANE (object);

  if (id == PROP_QUANTITY)
    {
      get_private (self)->quantity = g_value_get_enum (value);
      BALLAST_SIDE_PANE_GET_CLASS (self)->quantity_changed (self);
    }
  else
    {
      get_private (self)->order = g_value_get_enum (value);
      BALLAST_SIDE_PANE_GET_CLASS (self)->order_changed (self);
    }
}

static void
ballast_side_pane_constructed (GObject *object)
{
  G_OBJECT_CLASS (ballast_side_pane_parent_class)->constructed (object);

  g_settings_bind (ballast_get_settings (), "chart-order", object, "order", G_SETTINGS_BIND_GET);
}

static void
ballast_side_pane_dispose (GObject *object)
{
  g_clear_object (&get_private (object)->chart);

  G_OBJECT_CLASS (ballast_side_pane_parent_class)->dispose (object);
}

static void
ballast_side_pane_class_init (BallastSidePaneClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = ballast_side_pane_get_property;
  object_class->set_property = ballast_side_pane_set_property;
  object_class->constructed = ballast_side_pane_constructed;
  object_class->dispose = ballast_side_pane_dispose;

  properties[PROP_QUANTITY] =
      g_param_spec_enum ("quantity", NULL, NULL, BALLAST_TYPE_QUANTITY, BALLAST_QUANTITY_INCLUSIVE, flags);
  properties[PROP_ORDER] =
      g_param_spec_enum ("order", NULL, NULL, BALLAST_TYPE_THREAD_ORDER, BALLAST_THREAD_ORDER_RANK, flags);
  properties[PROP_CHART] = g_param_spec_object ("chart", NULL, NULL, BALLAST_TYPE_CHART, flags & ~G_PARAM_WRITABLE);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
ballast_side_pane_init (BallastSidePane *self)
{
}
