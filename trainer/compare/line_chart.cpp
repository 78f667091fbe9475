#include "trainer/compare/line_chart.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <pugixml.hpp>
#include <sstream>

#include "support/text.h"

namespace tengen {
namespace {

// This is Okabe and Ito's palette, whose colours people with any colour vision can tell apart.
// Further lines are dashed.
constexpr std::array kLineColors = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                    "#e69f00", "#56b4e9", "#000000"};
constexpr std::array kDashes = {"none", "6 3", "2 3"};
constexpr int kPanelColumns = 2;
// Sizes are in pixels. A plot is a panel without its title and its axes' labels.
constexpr int kPanelWidth = 470;
constexpr int kPanelHeight = 270;
constexpr int kPlotWidth = 390;
constexpr int kPlotHeight = 190;
constexpr int kTextHeight = 18;

using XmlElement = pugi::xml_node;

XmlElement add_element(XmlElement parent, const char* name,
                       std::initializer_list<std::pair<const char*, std::string>> attributes) {
  XmlElement element = parent.append_child(name);
  for (const auto& [key, value] : attributes) element.append_attribute(key) = value.c_str();
  return element;
}

std::string pixels(double place) { return fmt::format("{:.1f}", place); }

XmlElement add_text(XmlElement parent, double x, double y, std::string_view text,
                    const char* anchor = "start") {
  XmlElement element =
      add_element(parent, "text", {{"x", pixels(x)}, {"y", pixels(y)}, {"text-anchor", anchor}});
  element.text() = printable(text).c_str();
  return element;
}

void add_heading(XmlElement parent, double x, double y, std::string_view text) {
  add_text(parent, x, y, text).append_attribute("font-weight") = "bold";
}

// Adds a group whose shapes have the colour of that entry of the legend.
XmlElement add_pen(XmlElement parent, std::size_t key) {
  const char* const color = kLineColors[key % kLineColors.size()];
  return add_element(parent, "g",
                     {{"stroke", color},
                      {"fill", color},
                      {"stroke-width", "1.5"},
                      {"stroke-dasharray", kDashes[key / kLineColors.size() % kDashes.size()]}});
}

class Plot {
 public:
  Plot(const ChartPanel& panel, double right) : right_(right) {
    for (const ChartLine& line : panel.lines) {
      for (const ChartPoint& point : line.points) {
        low_ = std::min(low_, point.range ? point.range->first : point.y);
        high_ = std::max(high_, point.range ? point.range->second : point.y);
      }
    }
    if (is_empty()) return;
    const double margin = std::max({0.05 * (high_ - low_), 0.005 * std::abs(high_), 0.001});
    low_ -= margin;
    high_ += margin;
  }

  bool is_empty() const { return low_ > high_; }

  void draw_axes(XmlElement parent) const {
    for (const double tick : round_ticks(0, right_, 6)) {
      add_element(
          parent, "path",
          {{"d", fmt::format("M{:.1f} 0V{}", x(tick), kPlotHeight)}, {"stroke", "#e4e4e4"}});
      add_text(parent, x(tick), kPlotHeight + 16, fmt::format("{:g}", tick), "middle");
    }
    for (const double tick : round_ticks(low_, high_, 6)) {
      add_element(parent, "path",
                  {{"d", fmt::format("M0 {:.1f}H{}", y(tick), kPlotWidth)}, {"stroke", "#e4e4e4"}});
      add_text(parent, -6, y(tick) + 4, fmt::format("{:g}", tick), "end");
    }
  }

  void draw_line(XmlElement parent, const ChartLine& line, bool has_dots) const {
    const XmlElement pen = add_pen(parent, line.key);
    std::string corners;
    for (const ChartPoint& point : line.points) {
      const double across = x(point.x);
      const double down = y(point.y);
      corners += fmt::format("{:.1f},{:.1f} ", across, down);
      if (const auto& range = point.range) {
        add_element(
            pen, "path",
            {{"d", fmt::format("M{:.1f} {:.1f}V{:.1f}", across, y(range->first), y(range->second))},
             {"opacity", "0.4"}});
      }
      if (point.direction != 0) {
        add_element(
            pen, "path",
            {{"d", fmt::format("M{:.1f} {:.1f}h8l-4 {}z", across - 4, down, -7 * point.direction)},
             {"fill", "#fff"}});
      } else if (has_dots || line.points.size() == 1) {
        add_element(pen, "circle", {{"cx", pixels(across)}, {"cy", pixels(down)}, {"r", "2"}});
      }
    }
    add_element(pen, "polyline", {{"points", corners}, {"fill", "none"}});
  }

 private:
  double x(double value) const { return kPlotWidth * value / right_; }
  double y(double value) const { return kPlotHeight * (high_ - value) / (high_ - low_); }

  double right_;
  double low_ = HUGE_VAL;
  double high_ = -HUGE_VAL;
};

double rightmost(const LineChart& chart) {
  double right = 0;
  for (const ChartPanel& panel : chart.panels) {
    for (const ChartLine& line : panel.lines) {
      for (const ChartPoint& point : line.points) right = std::max(right, point.x);
    }
  }
  return right > 0 ? right : 1;
}

}  // namespace

std::vector<double> round_ticks(double low, double high, int most) {
  const double rough = (high - low) / most;
  double step = std::pow(10.0, std::floor(std::log10(rough)));
  for (const double factor : {2.0, 2.5, 2.0}) step *= step < rough ? factor : 1;
  std::vector<double> ticks;
  for (auto tick = std::llround(std::ceil(low / step)); static_cast<double>(tick) * step <= high;
       ++tick)
    ticks.push_back(static_cast<double>(tick) * step);
  return ticks;
}

std::string to_svg(const LineChart& chart) {
  pugi::xml_document document;
  XmlElement svg = add_element(document, "svg",
                               {{"xmlns", "http://www.w3.org/2000/svg"},
                                {"font-family", "sans-serif"},
                                {"font-size", "12"},
                                {"fill", "#333"}});
  add_element(svg, "rect", {{"width", "100%"}, {"height", "100%"}, {"fill", "#fff"}});
  int top = 24;
  add_heading(svg, 16, top, chart.title);
  if (!chart.note.empty()) add_text(svg, 16, top += kTextHeight, chart.note);
  for (std::size_t key = 0; chart.legend.size() > 1 && key < chart.legend.size(); ++key) {
    top += kTextHeight;
    add_element(add_pen(svg, key), "path", {{"d", fmt::format("M16 {}h24", top - 4)}});
    add_text(svg, 46, top, chart.legend[key]);
  }
  const double right = rightmost(chart);
  int drawn = 0;
  for (const ChartPanel& panel : chart.panels) {
    const XmlElement group = add_element(
        svg, "g",
        {{"transform", fmt::format("translate({} {})", 60 + drawn % kPanelColumns * kPanelWidth,
                                   top + 44 + drawn / kPanelColumns * kPanelHeight)}});
    ++drawn;
    add_heading(group, 0, -10, panel.title);
    const Plot plot(panel, right);
    if (plot.is_empty()) {
      add_text(group, kPlotWidth / 2.0, kPlotHeight / 2.0, "Nothing yet", "middle");
      continue;
    }
    plot.draw_axes(group);
    add_text(group, kPlotWidth / 2.0, kPlotHeight + 34, chart.x_name, "middle");
    for (const ChartLine& line : panel.lines) plot.draw_line(group, line, panel.has_dots);
  }
  const int width = kPanelColumns * kPanelWidth + 10;
  const int height = top + 20 + (drawn + kPanelColumns - 1) / kPanelColumns * kPanelHeight;
  svg.append_attribute("width") = width;
  svg.append_attribute("height") = height;
  svg.append_attribute("viewBox") = fmt::format("0 0 {} {}", width, height).c_str();
  std::ostringstream text;
  document.save(text, "", pugi::format_indent | pugi::format_no_declaration);
  return text.str();
}

}  // namespace tengen
