from studio.demo.server import server

server.run()
