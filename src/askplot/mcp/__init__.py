"""Offers the kernel planner's plugins to an MCP client, whose own model then does the planning."""

from askplot.mcp.server import create_server, serve_stdio

__all__ = ["create_server", "serve_stdio"]
