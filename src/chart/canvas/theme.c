#include "chart/canvas/theme.h"

#include <math.h>

/* The shades of one role. Metrics use up to four, and communication split by kind uses six. */
#define N_SHADES 6

static RsColor
from_hex (guint32 rgb)
{
  return (RsColor){ (rgb >> 16) / 255.0, ((rgb >> 8) & 0xFF) / 255.0, (rgb & 0xFF) / 255.0 };
}

RsTheme
rs_theme (gboolean dark)
{
  return (RsTheme){
    .dark = dark,
    .background = from_hex (dark ? 0x2D2D2D : 0xFFFFFF),
    .text = from_hex (dark ? 0xEEEEEC : 0x1F2428),
    .dim_text = from_hex (dark ? 0xB0B3B5 : 0x5C636A),
    .grid = from_hex (dark ? 0x444648 : 0xE3E5E8),
    .accent = from_hex (dark ? 0x78AEED : 0x1C71D8),
    .font_family = "Sans",
    .font_size = 13,
  };
}

RsColor
rs_role_color (const RsTheme *theme, RsRole role, guint shade)
{
  static const guint32 colors[RS_N_ROLES][N_SHADES] = {
    [RS_ROLE_WORK] = { 0x0072B2, 0x7FB2E5, 0x3D4E9E, 0xC3DAF2 },
    [RS_ROLE_RUNTIME_WORK] = { 0x56B4E9, 0xB5DFF6, 0x44AA99, 0x8C9EE0 },
    [RS_ROLE_IO] = { 0x009E73, 0x86D9BC, 0x11664D, 0xBBCC33 },
    [RS_ROLE_REPEATED_WORK] = { 0xCC79A7, 0xEBC2D9, 0x882255, 0xAA4499 },
    [RS_ROLE_COMMUNICATION] = { 0xE69F00, 0xF0E442, 0x9A6A00, 0xF8D9A0, 0xD55E00, 0xA8323E },
    [RS_ROLE_WAITING] = { 0xD55E00, 0xF4A58A, 0x8C3B00, 0xFAD3C4 },
    [RS_ROLE_THREADING] = { 0xCC79A7, 0xEBC2D9, 0x882255, 0xAA4499 },
    [RS_ROLE_OVERHEAD] = { 0x776B5D, 0xC2B8A3, 0x51483E, 0xE0D9CA },
    [RS_ROLE_LATE_ARRIVAL] = { 0xD55E00 },
    [RS_ROLE_GPU_WORK] = { 0x7552BE },
    [RS_ROLE_GPU_LOST] = { 0xE0457B },
    [RS_ROLE_IMBALANCE] = { 0xD55E00 },
    [RS_ROLE_LOST_TIME] = { 0xD55E00 },
    [RS_ROLE_IDLE] = { 0xB4B9BE },
  };
  guint32 rgb =
      colors[role][shade % N_SHADES] != 0 ? colors[role][shade % N_SHADES] : colors[role][0];
  if (theme->dark && role == RS_ROLE_IDLE)
    return from_hex (0x83888D);
  RsColor color = from_hex (rgb != 0 ? rgb : colors[RS_ROLE_WORK][0]);
  return theme->dark ? rs_color_mix (color, from_hex (0xFFFFFF), 0.1) : color;
}

RsColor
rs_metric_color (const RsTheme *theme, const RsMetric *metric)
{
  return rs_role_color (theme, metric->role, metric->shade);
}

RsColor
rs_finding_color (const RsTheme *theme, gboolean is_minor)
{
  return is_minor ? theme->dim_text : from_hex (theme->dark ? 0xFFA348 : 0xB5440B);
}

RsColor
rs_series_color (const RsTheme *theme, guint index)
{
  static const guint32 colors[RS_N_SERIES_COLORS] = { 0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7,
                                                      0xE69F00, 0x56B4E9, 0x776B5D, 0x882255 };
  RsColor color = from_hex (colors[index % G_N_ELEMENTS (colors)]);
  return theme->dark ? rs_color_mix (color, from_hex (0xFFFFFF), 0.25) : color;
}

RsColor
rs_scale_color (const RsTheme *theme, double position)
{
  static const guint32 light[] = { 0xF3F7D9, 0xB4E0BC, 0x4DB3C0, 0x2468AC, 0x12225E };
  static const guint32 dark[] = { 0x26335F, 0x2468AC, 0x3FA8B8, 0xA4DAB0, 0xF6F7C4 };
  const guint32 *stops = theme->dark ? dark : light;
  double place = 4 * (position > 0 ? MIN (position, 1) : 0);
  guint stop = MIN ((guint) place, 3);
  return rs_color_mix (from_hex (stops[stop]), from_hex (stops[stop + 1]), place - stop);
}

RsColor
rs_color_mix (RsColor from, RsColor to, double amount)
{
  return (RsColor){ from.red + amount * (to.red - from.red),
                    from.green + amount * (to.green - from.green),
                    from.blue + amount * (to.blue - from.blue) };
}

RsColor
rs_color_for_text_on (RsColor background)
{
  double lightness = 0.299 * background.red + 0.587 * background.green + 0.114 * background.blue;
  return from_hex (lightness > 0.55 ? 0x101418 : 0xFFFFFF);
}
