chart_sources = files(
  'axis.c',
  'bar-rows.c',
  'breakdown-chart.c',
  'canvas.c',
  'chart.c',
  'compare-charts.c',
  'compare/compare-bars.c',
  'compare/compare-ranks.c',
  'compare/compare-steps.c',
  'compare/compare-waterfall.c',
  'compare/scaling-chart.c',
  'compare/step-track.c',
  'export.c',
  'legend.c',
  'ranks/bars.c',
  'ranks/distribution.c',
  'ranks/grid.c',
  'ranks/heat-map.c',
  'ranks/ranks-chart.c',
  'steps-chart.c',
  'steps-panel.c',
  'subtitles.c',
  'theme.c',
)

chart_dependencies = [
  core,
  dependency('pangocairo'),
  dependency('cairo-pdf'),
  dependency('cairo-svg'),
]
chart = declare_dependency(
  link_with: static_library('rankscope-chart', chart_sources, dependencies: chart_dependencies),
  dependencies: chart_dependencies,
)
